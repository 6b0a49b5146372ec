@echo off
rem Find a suitable Python, or have uv fetch one, and install Wordtrail into .venv.
rem Usage: scripts\setup.cmd [dev]
setlocal

if not exist "%~dp0..\.venv\Scripts\python.exe" goto search
call "%~dp0..\.venv\Scripts\python.exe" "%~dp0install.py" --check %*
if %errorlevel% equ 0 exit /b 0

:search
set python=python
call %python% "%~dp0check_python.py" >nul 2>&1
if %errorlevel% equ 0 goto install
for %%v in (3.15 3.14 3.13 3.12 3.11) do call :try_version %%v
if not "%python%"=="python" goto install

echo This computer has no Python that suits Wordtrail, so uv will fetch one.
set python=uv run --no-project --isolated --managed-python --python 3.12 python
rem The system's certificates include that of a school's filter.
set UV_NATIVE_TLS=1
set "UV_UNMANAGED_INSTALL=%LOCALAPPDATA%\wordtrail\uv"
set "PATH=%PATH%;%UV_UNMANAGED_INSTALL%"
call uv --version >nul 2>&1
if %errorlevel% neq 0 powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
call %python% -c pass
if %errorlevel% equ 0 goto install
echo Could not fetch Python, for the reason above. Put that right, or install Python 3.12 from python.org.
exit /b 1

:install
call %python% "%~dp0install.py" %*
exit /b %errorlevel%

:try_version
if not "%python%"=="python" exit /b
call py -%1 "%~dp0check_python.py" >nul 2>&1
if %errorlevel% equ 0 set python=py -%1
exit /b
