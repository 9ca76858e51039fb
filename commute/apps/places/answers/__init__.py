"""The answer to each goal. Where the map lacks a fact, the answer says so."""
