"""What a sheet is worth: exact values, forecasts and the odds of the race."""
