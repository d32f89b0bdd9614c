"""Works out what a file would change, as a new state and a report. It loads on first use."""
