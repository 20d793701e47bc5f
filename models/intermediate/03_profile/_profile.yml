models:
  - name: int_dedupe__value_counts
    description: >
      One row per tenant, field and value that three or more contacts hold, counted at training and
      now. A null value counts the whole field.

  - name: int_dedupe__tenants
    description: One row per tenant, with its size and the scope whose weights it uses.

  - name: int_dedupe__shared_values
    description: One row per tenant and value that too many people share for it to identify anyone.

  - name: int_dedupe__profiles
    description: >
      One row per contact and slot, with all that a comparison reads. Slot n holds the contact's nth
      email, phone and address.
