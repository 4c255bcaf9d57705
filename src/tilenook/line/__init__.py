"""Line mode: a question and an answer a line, for pipes, checkers and screen readers."""
