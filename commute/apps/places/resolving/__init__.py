"""From a request to the places that it means."""
