"""One file for each thing that a user can ask for, such as `build` or `export`."""
