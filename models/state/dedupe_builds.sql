{{ config(post_hook=[
    "{{ contact_dedupe.start_build() }}",
    after_commit("{{ contact_dedupe.check_build() }}"),
]) }}

{{ contact_dedupe.stored_state() }}
