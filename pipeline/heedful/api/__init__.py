"""The Python calls behind the commands. Each checks its input before it loads a model."""
