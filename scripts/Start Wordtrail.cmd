@echo off
rem On Windows, double-click this to start the game and open it in the browser.
title Wordtrail
if exist "%~dp0run.cmd" goto start
echo Wordtrail is still inside its zip file. Right-click that, choose Extract All, and start it from the new folder.
goto wait

:start
call "%~dp0run.cmd" --open %*
if %errorlevel% equ 0 exit /b 0

:wait
rem The window would otherwise close before its message could be read.
pause
exit /b 1
