"""Device, precision, batching, and the training and inference loops."""
