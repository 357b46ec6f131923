"""Files and public data sets as typed rows, and their storage as Parquet."""
