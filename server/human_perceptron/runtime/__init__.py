"""Workshops in memory: requests arrive on connections, are committed to the journal, and are broadcast."""
