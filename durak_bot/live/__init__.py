"""The live table: a Mini App's page, and the socket that it plays through."""
