"""What label-studio-ml's tools look for: `label-studio-ml start ml_backend` runs it, and a WSGI server takes `app`.

Either way it is our own server, because label-studio-ml's do not pass every webhook on.
"""

from ml_backend.cli import main

if __name__ == "__main__":
    main()
else:
    from ml_backend.app import application_from_environment

    app = application_from_environment()
