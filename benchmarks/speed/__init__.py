"""Each feature through each interface, beside the peers that do the same job."""
