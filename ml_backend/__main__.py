from ml_backend.cli import main

main()
