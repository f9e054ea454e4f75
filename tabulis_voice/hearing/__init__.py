"""Audio sources, speech engines, speakers and model files. Knows no game rule."""
