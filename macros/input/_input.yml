version: 2

macros:
  - name: input_relation
    description: >
      The relation that an input setting points at, or none where it is not set.
    arguments:
      - name: name
        type: string
        description: The setting, such as contacts.

  - name: stop_if_any
    description: >
      For hooks. Stops the build if a query returns a row, and shows that row as the example.
    arguments:
      - name: sql
        type: string
        description: The query.
      - name: message
        type: string
        description: The cause, and how to mend it.
