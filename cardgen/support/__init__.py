"""Tools that know nothing of cards: the cache, worker processes, shipped files and safe text."""
