"""Changes to WeasyPrint, one a file. They act only while cardgen itself lays something out."""
