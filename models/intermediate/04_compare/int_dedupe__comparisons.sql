{{ config(pre_hook="{{ contact_dedupe.install_edit_distance() }}") }}

{{ contact_dedupe.compare_pairs(
    pairs=ref('contact_dedupe', 'int_dedupe__candidates'),
    profiles_a=ref('contact_dedupe', 'int_dedupe__profiles'),
    profiles_b=ref('contact_dedupe', 'int_dedupe__profiles'),
    has_further_slots=contact_dedupe.has_further_inputs()
) }}
