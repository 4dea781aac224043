REM A game with no screen needs no VGA.
BW /AUTO /SEED:1 /TURNS:1
