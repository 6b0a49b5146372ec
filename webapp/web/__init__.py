"""What any Flask app needs. Nothing here knows a feature."""
