"""The page that `heedful serve` opens."""
