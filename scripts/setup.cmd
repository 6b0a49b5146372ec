@echo off
rem Find Python 3.11 or later, or have uv fetch one, and install Wordtrail into .venv.
rem Usage: scripts\setup.cmd [dev]
setlocal

rem tomllib came with Python 3.11.
set python=py -3
call %python% -c "import tomllib" >nul 2>&1
if %errorlevel% equ 0 goto install
set python=python
call %python% -c "import tomllib" >nul 2>&1
if %errorlevel% equ 0 goto install

set python=uv run --no-project --isolated --python 3.12
rem The system's certificates include that of a school's filter.
set UV_NATIVE_TLS=1
set "UV_UNMANAGED_INSTALL=%~dp0..\.uv"
set "PATH=%PATH%;%UV_UNMANAGED_INSTALL%"
call uv --version >nul 2>&1
if %errorlevel% equ 0 goto install
echo This computer has no Python 3.11 or later, so uv will be downloaded to fetch one.
powershell -NoProfile -ExecutionPolicy Bypass -Command "irm https://astral.sh/uv/install.ps1 | iex"
call uv --version >nul 2>&1
if %errorlevel% equ 0 goto install
echo Could not download uv. Connect to the internet, or install Python from python.org, and try again.
exit /b 1

:install
call %python% "%~dp0install.py" %*
exit /b %errorlevel%
