{% set new_merges = 'greatest(this_run.merged_away - earlier.merged_away, 0)' %}

with runs as (
    select * from {{ ref('contact_dedupe', 'audit_dedupe__runs') }}
),

-- A merge shortens a list only if its survivor is still on it.
merged_away as (
    select
        {% for name, is_listed in contact_dedupe.contact_lists().items() %}
            count(case when survivors.{{ is_listed }} then 1 end) as {{ name }},
        {% endfor %}
        count(*) as all_merges
    from {{ ref('contact_dedupe', 'int_dedupe__2a_past_merges') }} as past_merges
    left join {{ ref('contact_dedupe', 'int_dedupe__2c_contacts') }} as survivors
        on past_merges.survivor_contact_id = survivors.contact_id
),

losses as (
    {% for name in ['contacts'] + contact_dedupe.contact_lists() | list %}
        select
            '{{ name }}' as name,
            earlier.build_id,
            earlier.{{ name }} as had,
            this_run.{{ name }} as has,
            earlier.{{ name }} - this_run.{{ name }}
            {% if name == 'contacts' %}
                - {{ new_merges }}
            {% else %}
                - least({{ new_merges }}, merged_away.{{ name }})
            {% endif %}
                as lost_contacts
        from runs as this_run
        inner join runs as earlier on this_run.is_this_run and earlier.is_last_whole
        cross join merged_away
        {{ 'union all' if not loop.last }}
    {% endfor %}
)

select
    concat(
        'the ', name, ' input has ', has, ' of the ', had, ' contacts that ',
        'it had in build ', build_id, ', and merges do not explain it. Check that it is still ',
        'set, and loaded in full. If it is right, set `max_shrink_share: 1`, run, and take it ',
        'out again.',
        {{ contact_dedupe.where_settings_go() }}
    ) as message
from losses
where case when has = 0 then had else lost_contacts end
    > had * {{ contact_dedupe.setting('max_shrink_share') }}
    and (has = 0 or lost_contacts >= {{ contact_dedupe.setting('min_suspect_contacts') }})
