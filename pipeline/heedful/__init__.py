"""Show and control what a language model pays heed to."""
