"""What requests and answers pass through. `application.py` gives the order."""
