{# Each distinct usable `national_id` of `relation` as `typed`, and as its letters and digits. #}
{% macro normalize_national_ids(relation) -%}
    with folded as (
        select typed, {{ contact_dedupe.fold_text('typed') }} as spelling
        from (select distinct national_id as typed from {{ relation }}) as typed_ids
        {{ contact_dedupe.compute_once() }}
    ),

    compacted as (
        select
            typed,
            {{ contact_dedupe.regex_rewrite('spelling', [
                ('^([0-9]+)\\.0$', '\\1'), ('[^' ~ contact_dedupe.word_characters() ~ ']+', ''),
            ]) }} as national_id
        from folded
        -- A masked or rounded number (xxx-xx-1234, 1.23E+11) is shared by strangers.
        where not {{ contact_dedupe.regex_like('spelling', '[*•]|x{3}|[0-9]e\\+') }}
        {{ contact_dedupe.compute_once() }}
    )

    select typed, national_id
    from compacted
    where
        {{ contact_dedupe.regex_like('national_id', '[0-9]') }}
        and replace(national_id, left(national_id, 1), '') <> ''
        and not {{ contact_dedupe.is_filler('national_id', ['any', 'national_id']) }}
{%- endmacro %}
