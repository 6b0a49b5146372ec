@echo off
rem Set up, then run the tests that need no browser. Those in e2e\ need gunicorn, which Windows lacks.
rem Usage: scripts\test.cmd [PYTEST ARGUMENTS]
setlocal
cd /d "%~dp0.."
call scripts\setup.cmd dev
if %errorlevel% neq 0 exit /b 1
.venv\Scripts\python.exe -m pytest --numprocesses=auto --maxprocesses=8 --dist=worksteal -m "not slow and not posix" -o testpaths=tests %*
exit /b %errorlevel%
