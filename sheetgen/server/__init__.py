"""What a listening socket needs: an address, a gate, and processes for long jobs."""
