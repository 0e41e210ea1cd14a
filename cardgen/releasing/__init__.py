"""Makes the files of a release: everything that a stranger with a printer needs."""
