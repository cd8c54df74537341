"""The quality-control protocol as pure functions, used live by the hosted server and afterwards on exports."""
