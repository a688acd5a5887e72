"""The slow jobs. They may run in another process, so they import late and use plain values."""
