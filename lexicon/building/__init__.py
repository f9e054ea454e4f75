"""The steps of build.py, one module for each table."""
