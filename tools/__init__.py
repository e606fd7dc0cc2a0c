"""What building and checking Spoons needs. None of it is installed with the package."""
