@echo off
rem Runs Lanner's command line. JAVA_HOME chooses the Java, and JAVA_OPTS passes options to it.
rem There are no blocks in parentheses, which a folder such as "Program Files (x86)" would end.
setlocal EnableExtensions DisableDelayedExpansion

set "jar=%~dp0..\lib\lanner.jar"
if not exist "%jar%" goto noJar

rem The jar itself refuses a Java that is too old.
if defined JAVA_HOME goto fromJavaHome
set "java="
for %%j in (java.exe) do set "java=%%~$PATH:j"
if not defined java goto noJava
goto run

:fromJavaHome
rem JAVA_HOME is often set with quotes in it.
set "java=%JAVA_HOME:"=%"
set "java=%java%\bin\java.exe"
if not exist "%java%" goto badJavaHome

:run
rem A short command is over before the optimising compiler would pay off.
set "tuning=-XX:TieredStopAtLevel=1"
for %%c in (server import export move retry delete store) do if "%~1"=="%%c" set "tuning="
"%java%" %tuning% %JAVA_OPTS% -jar "%jar%" %*
exit /b %ERRORLEVEL%

rem These exit with 2, since 1 would say that a queue was empty.
:noJar
echo lanner: There is no "%jar%", so nothing was run. Leave this script in the unpacked archive, and add its folder to the PATH.>&2
exit /b 2

:noJava
echo lanner: There is no java on the PATH, so nothing was run. Install Java 17 or later, or set JAVA_HOME.>&2
exit /b 2

:badJavaHome
echo lanner: There is no "%java%", so nothing was run. Set JAVA_HOME to Java 17 or later.>&2
exit /b 2
