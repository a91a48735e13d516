"""What every game shares: the System protocol, reports, events, waivers and the library."""
