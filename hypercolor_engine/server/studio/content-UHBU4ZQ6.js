import{$a as A,Sa as g,W as E,X as N,Ya as D,Z as M,bb as P,c as L,ga as O,ha as z,lb as u,mb as f,ob as R,pb as y,qb as j}from"./chunk-COSHVCK7.js";import{a as o,b as l,c as r,g as c,i as _,w as d,y as S}from"./chunk-OH2IXNTJ.js";var x=class extends y{render(){let a=Math.round(this.shown??0);return r`
      <input id="input" type="range" min="0" max="100" aria-label="Brightness" title="${a}%"
        style="--share: ${a/100}" .value=${R(String(a))} ?disabled=${this.disabled}
        @input=${e=>this.enter(Number(j(e)))} />`}};x.styles=[y.styles,l`
      input {
        --edge: calc(20px + (100% - 20px) * var(--share));
        appearance: none; height: 42px; margin: 0; border-radius: 12px; cursor: pointer; touch-action: pan-y;
        background: linear-gradient(90deg, var(--tint) var(--edge), color-mix(in srgb, var(--tint) 20%, transparent) var(--edge));
      }
      input::-webkit-slider-thumb { appearance: none; width: 20px; height: 21px; background: linear-gradient(#fff, #fff) center / 4px 100% no-repeat; }
      input::-moz-range-thumb { width: 20px; height: 21px; border: 0; border-radius: 0; background: linear-gradient(#fff, #fff) center / 4px 100% no-repeat; }
    `],x=o([d("hc-card-brightness")],x);var H=5e3;function k(b){return Object.entries(b.devices).filter(([,{health:a}])=>a.state==="released"||a.state==="contested")}var $=class extends g{whoHas(a){let e=this.ask("list_holders",{},H)?.devices,{holder:t,problem:i}=e?.find(s=>s.id===a)??{};return t?`Released to ${t}`:i?"Released, and not answering":"Released"}render(){return k(this.lights).map(([a,{name:e,released:t,health:i}])=>r`
        <div class="row">
          <span class=${t?"muted":"warning"}>${f(t?M:L)}</span>
          <div class="grow">
            <p class="truncate">${e}</p>
            <p class="small muted">${t?this.whoHas(a):S(i.problem??"")}</p>
          </div>
        </div>`)}};$.styles=[u,l`
      :host { display: flex; flex-direction: column; gap: 8px; padding: 10px 8px 0; border-top: 1px solid var(--hc-line); }
      .row { gap: 18px; }
    `],$=o([d("hc-card-holders")],$);var V=100,q=2e3,w=class extends g{constructor(){super(...arguments);this.onScreen=new P(this)}render(){let{name:e,state:t,delay_s:i}=this.lights.output.audio,s=this.onScreen.isSeen?this.ask("get_audio_state",{},V):void 0,n=s?.levels.overall??0,p=s?.beat.bpm_estimate,h=t==="no_signal";return r`
      <div class="row">
        <span class=${h?"warning":"muted"}>${f(h?z:O)}</span>
        <span class="truncate">${e}</span>
        <div class="meter" role="meter" aria-label="Level" aria-valuemax="1" aria-valuenow=${n}>
          <div style="scale: ${n} 1"></div>
        </div>
        <span class="tempo small ${h?"warning":"muted"}">${h?"No signal":`${p?Math.round(p):"\u2013"} BPM`}</span>
      </div>
      <hc-slider label="Delay" max=${Math.max(q,i*1e3)} step="10" unit=" ms"
        .value=${Math.round(i*1e3)} ?disabled=${!this.engine.can("control")}
        .set=${m=>this.act("set_audio_delay",{delay_s:m/1e3})}></hc-slider>`}};w.styles=[u,l`
      :host { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; padding: 10px 12px 6px; border-radius: 12px; background: var(--hc-fill); }
      .meter { flex: 1 0 32px; height: 6px; overflow: hidden; border-radius: 3px; background: var(--hc-fill-strong); }
      .meter div { height: 100%; background: var(--hc-success); transform-origin: left; transition: scale 0.1s linear; }
      .tempo { flex: none; min-width: 52px; text-align: right; font-variant-numeric: tabular-nums; }
    `],w=o([d("hc-card-music")],w);var I={speed:"Speed",intensity:"Intensity"},v=class extends g{constructor(){super(...arguments);this.config={}}get isLocked(){return!this.engine.online||!this.engine.can("control")}get lookName(){return this.lights.output.light.effect?.replace(/ \((mix \w+|\w+=.*)\)$/,"")}setLight(e){return this.act("set_light",e)}render(){let{light:e,audio:t}=this.lights.output,{online:i}=this.engine,s=e.on&&i,n=(m,F)=>this.config[m]===!1?c:F(),p=i&&(t.state==="listening"||t.state==="no_signal"),h=i&&k(this.lights).length>0;return r`
      ${n("show_preview",()=>r`<div class="stage" ?inert=${!i}><hc-room></hc-room></div>`)}
      <div class="stack body" style="--tint: ${s?"var(--state-light-active-color, #ffc107)":"var(--state-inactive-color, #9e9e9e)"}">
        ${this.renderHeading(s)}
        ${n("show_brightness",()=>r`<hc-card-brightness .value=${s?e.brightness:0} ?disabled=${this.isLocked}
            .set=${m=>this.setLight(m?{on:!0,brightness:m}:{on:!1})}></hc-card-brightness>`)}
        ${n("show_favorites",()=>this.renderFavorites(s))}
        ${n("show_scenes",()=>this.renderScenes(s))}
        ${n("show_controls",()=>this.renderSliders())}
        ${n("show_audio",()=>p?r`<hc-card-music></hc-card-music>`:c)}
        ${n("show_devices",()=>h?r`<hc-card-holders></hc-card-holders>`:c)}
      </div>`}renderHeading(e){let{brightness:t}=this.lights.output.light,i=[this.lookName,`${Math.round(t)}%`].filter(Boolean).join(" \xB7 "),s=this.engine.online?"Off":"Unavailable";return r`
      <header class="row">
        <span class="emblem">${f(e?E:N)}</span>
        <div class="grow">
          <h2 class="truncate">${this.config.name||"Hypercolor"}</h2>
          <p class="truncate" role="status">${e?i:s}</p>
        </div>
        <hc-switch title="Power" .value=${e} ?disabled=${this.isLocked} .set=${n=>this.setLight({on:n})}></hc-switch>
      </header>`}renderFavorites(e){let t=D(this.engine);if(t?.length===0&&this.engine.can("admin"))return r`<p class="small muted">Effects that you mark as favourites in the <a href="/hypercolor#/effects">Studio</a> appear here.</p>`;if(!t?.length)return c;let i=({id:s,name:n})=>r`
      <button class="plain" title=${n} aria-pressed=${e&&n===this.lookName} ?disabled=${this.isLocked}
        @click=${()=>this.setLight({effect:s})}>
        <hc-thumbnail .effect=${s}></hc-thumbnail><span class="truncate">${n}</span>
      </button>`;return r`<div class="favorites" role="group" aria-label="Favourites">${t.map(i)}</div>`}renderScenes(e){let t=Object.entries(this.lights.scenes);if(!t.length)return c;let i=A(this.engine)?.scene.id,s=([n,{name:p}])=>r`
      <button class="chip" aria-pressed=${e&&n===i} ?disabled=${this.isLocked}
        @click=${()=>this.act("turn_on_scene",{name:n})}><span class="truncate">${p}</span></button>`;return r`<div class="scenes row wrap" role="group" aria-label="Scenes">${t.map(s)}</div>`}renderSliders(){let{controls:e}=this.lights.output,t=["speed","intensity"].filter(i=>e[i]!==null);return t.length?r`
      <div class="sliders">
        ${t.map(i=>r`<hc-slider label=${I[i]} .value=${e[i]} ?disabled=${this.isLocked}
            .set=${s=>this.setLight({controls:{[i]:s}})}></hc-slider>`)}
      </div>`:c}};v.styles=[u,l`
      :host { display: flex; flex-direction: column; height: 100%; overflow: hidden auto; scrollbar-width: thin; }
      .stage {
        container-type: size; display: grid; place-items: center; flex: 1 1 auto; width: 100%;
        min-height: 96px; max-height: 60vh; aspect-ratio: 16 / 10; overflow: hidden; background: var(--hc-night);
      }
      [inert] hc-room { filter: grayscale(1); opacity: 0.4; }
      hc-room { width: min(100cqw, 100cqh * 4 / 3); overflow: visible; }
      .body { container-type: inline-size; flex: none; padding: 10px 12px 12px; }
      header.row { gap: 10px; }
      h2 { font-size: 14px; font-weight: var(--ha-font-weight-medium, 500); letter-spacing: 0.1px; }
      header p { font-size: 12px; letter-spacing: 0.4px; }
      .emblem { display: grid; place-items: center; flex: none; width: 36px; height: 36px; border-radius: 50%; color: var(--tint); background: color-mix(in srgb, var(--tint) 20%, transparent); }
      .emblem svg.icon { width: 24px; height: 24px; }
      @container (max-width: 200px) { .emblem { display: none; } }
      .favorites { display: grid; grid-template-columns: repeat(auto-fit, minmax(76px, 1fr)); gap: 8px; }
      .favorites button { flex-direction: column; align-items: stretch; gap: 4px; min-width: 0; padding: 0; background: none; font-size: 12px; font-weight: 400; }
      .favorites hc-thumbnail { height: 56px; aspect-ratio: auto; border-radius: 10px; overflow: hidden; }
      .favorites [aria-pressed="true"] { color: var(--hc-accent); font-weight: 500; }
      .favorites [aria-pressed="true"] hc-thumbnail { outline: 2px solid var(--hc-accent); outline-offset: 1px; }
      .scenes { max-height: 132px; overflow: hidden auto; scrollbar-width: thin; }
      .sliders { display: grid; grid-template-columns: repeat(auto-fit, minmax(130px, 1fr)); gap: 4px 16px; margin-bottom: -4px; padding: 0 4px; }
    `],o([_({attribute:!1})],v.prototype,"config",2),v=o([d("hc-card-content")],v);export{v as Content};
