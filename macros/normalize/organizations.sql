{# Each distinct `organization` of `relation` as `typed`, and folded without its legal form. #}
{% macro normalize_organizations(relation) -%}
    {%- set legal_form = 'inc|incorporated|corp|corporation|co|company|l ?l ?c|l ?l ?p|lp|pllc|pc|ltd|limited'
        ~ '|plc|pty|pvt|gmbh|ag|kg|s ?a|sarl|srl|b ?v|n ?v|oy' -%}

    with folded as (
        select typed, {{ contact_dedupe.fold_words('typed') }} as words
        from (select distinct organization as typed from {{ relation }}) as typed_organizations
        {{ contact_dedupe.compute_once() }}
    )

    select
        typed,
        {{ contact_dedupe.regex_rewrite('words', [(' and ', ' '), ('( (' ~ legal_form ~ '))+$', ''), ('^(the )+', '')]) }} as organization
    from folded
    where not {{ contact_dedupe.is_filler('words', ['any', 'organization']) }}
    {{ contact_dedupe.compute_once() }}
{%- endmacro %}
