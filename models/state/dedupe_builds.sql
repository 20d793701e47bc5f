{{ config(post_hook="{{ contact_dedupe.start_build() }}") }}

{{ contact_dedupe.stored_state() }}
