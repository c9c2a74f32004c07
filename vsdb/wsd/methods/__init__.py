"""The methods. Each module or package is named after the method that users choose."""
