"""What developers use beside the kit: benchmarks, the app builder and the training."""
