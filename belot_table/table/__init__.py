"""When things happen: the machine, its events and listeners, seat views and the match."""
