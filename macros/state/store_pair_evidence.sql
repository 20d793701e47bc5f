{# High matches are stored unreviewed, as a spot-checked one can be merged before the next build. #}
{% macro store_pair_evidence() %}
    {% set evidence = ref('contact_dedupe', 'dedupe_pair_evidence') %}
    insert into {{ evidence }} (build_id, contact_id_a, contact_id_b, rules, veto, match_probability)
    select
        {{ contact_dedupe.current_build_id() }}, contact_id_a, contact_id_b,
        coalesce(high_rules, medium_rules), veto, match_probability
    from {{ ref('contact_dedupe', 'int_dedupe__matches') }} as matches
    where (verdict is not null or (high_rules is not null and veto is null))
        and not exists (
            select 1 from {{ evidence }} as stored
            where stored.contact_id_a = matches.contact_id_a and stored.contact_id_b = matches.contact_id_b
        )
{% endmacro %}
