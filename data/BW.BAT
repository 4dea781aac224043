@ECHO OFF
REM Starts Board Warfare. The argument fast suits a 486; slow, the default, a 386.
IF EXIST BW.EXE GOTO ON_PATH
IF NOT EXIST %0\..\BW.EXE GOTO ON_PATH
%0\..\BW.EXE %1 %2 %3 %4 %5 %6 %7 %8 %9
GOTO END
:ON_PATH
BW.EXE %1 %2 %3 %4 %5 %6 %7 %8 %9
:END
