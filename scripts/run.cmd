@echo off
rem Set up, then serve the game. Arguments go to `wordtrail serve`.
call "%~dp0setup.cmd"
if %errorlevel% neq 0 exit /b 1
"%~dp0..\.venv\Scripts\python.exe" -P -m webapp serve %*
exit /b %errorlevel%
