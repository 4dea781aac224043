REM Marches, sleep, engage and delegate, and their undo after a load.
BW /SEED:1 /MAP:F.MAP /ARMY:F.ARM /ORDERS:FIRST.TXT
BW /LOAD:HALF.SAV /ORDERS:SECOND.TXT
