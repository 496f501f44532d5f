version: v2
modules:
  - path: src/main/protobuf
    lint:
      use:
        - STANDARD
      except:
        # Methods return the resource itself, as Google's API Improvement Proposals have it.
        - RPC_REQUEST_RESPONSE_UNIQUE
        - RPC_RESPONSE_STANDARD_NAME
        # record_service.proto says why it has one.
        - IMPORT_NO_PUBLIC
  # Google's common types, which .ci/run unpacks from the built jar.
  - path: target/imports
