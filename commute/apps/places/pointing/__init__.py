"""From strokes to gestures, the places that they mean, and the words that go with them."""
