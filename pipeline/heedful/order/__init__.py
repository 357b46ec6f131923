"""The word-order audit (Sinha, Parthasarathi, Pineau and Williams, 2021), and hardening."""
