"""Model loading, and the only code that knows the insides of a model."""
