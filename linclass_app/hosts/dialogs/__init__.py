"""What the dialogs for data and sharing work out and say, whichever host lays them out."""
