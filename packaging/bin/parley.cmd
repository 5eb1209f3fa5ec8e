@echo off
rem Starts Parley. JAVA_HOME chooses the Java, and PARLEY_JAVA_OPTS passes options to it.
setlocal
set "PARLEY_JAVA=java"
if defined JAVA_HOME set "PARLEY_JAVA=%JAVA_HOME%\bin\java"
"%PARLEY_JAVA%" -XX:+UseSerialGC -XX:-UsePerfData -Djdk.console=java.base -Dsun.misc.unsafe.memory.access=allow %PARLEY_JAVA_OPTS% -jar "%~dp0..\lib\parley.jar" %*
exit /b %ERRORLEVEL%
