@echo off
rem Has Parley, from where this file lies, open parley:// links for this user.
reg add HKCU\Software\Classes\parley /ve /d "URL:Parley" /f
reg add HKCU\Software\Classes\parley /v "URL Protocol" /d "" /f
reg add HKCU\Software\Classes\parley\shell\open\command /ve /d "\"%~dp0Parley.exe\" \"%%1\"" /f
