"""Focus control (Ji, Kim, Glass and He, 2022): steer a generator with highlights."""
