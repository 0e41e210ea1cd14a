"""Downloads the lists and pictures that a deck names by address. Nothing else in cardgen uses the network."""
