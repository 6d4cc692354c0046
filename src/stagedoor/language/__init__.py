"""What runs on this machine to read and speak: embeddings, classifiers, times, speech, translations."""
